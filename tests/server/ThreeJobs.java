import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** With its defaults, this client offers an upgrade to HTTP/2 along with its body. */
public class ThreeJobs {
  static String server;

  static String post(String path, String json) throws Exception {
    var request =
        HttpRequest.newBuilder(URI.create(server + path))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(json.replace('\'', '"')));
    return HttpClient.newHttpClient()
        .send(request.build(), HttpResponse.BodyHandlers.ofString())
        .body();
  }

  static String search(String board, String word) throws Exception {
    var id = post("/boards", board).split("\"")[3];
    return post("/boards/" + id + "/search", "{'word': '" + word + "'}");
  }

  public static void main(String[] arguments) throws Exception {
    server = arguments[0];
    System.out.println(search("{'rows': ['XGATO', 'PERRO']}", "gato"));
    System.out.println(search("{'seed': 7}", "gentle"));
    post("/combos", "{'keys': 'ctrl+s', 'text': 'save'}");
    System.out.println(post("/combos/resolve", "{'keys': 'Control+S'}"));
  }
}
