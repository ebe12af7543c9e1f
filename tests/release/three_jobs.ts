import { createBoard, createCombo, getBoard, printSheet, resolveCombo, searchBoard } from "./sdk";
import { client } from "./sdk/client.gen";

async function main(): Promise<void> {
  client.setConfig({ baseUrl: process.argv[2] });
  const throwOnError = true;

  const soup = await createBoard({ body: { rows: ["GATO", "NIÑO"] }, throwOnError });
  const read = await searchBoard({ path: { id: soup.data.id }, body: { word: "niño" }, throwOnError });

  const dice = await createBoard({ body: { seed: 7 }, throwOnError });
  const traced = await searchBoard({ path: { id: dice.data.id }, body: { word: "left" }, throwOnError });

  await createCombo({ body: { keys: "ctrl+s", text: "save" }, throwOnError });
  const resolved = await resolveCombo({ body: { keys: ["Control+S"] }, throwOnError });

  // @ts-expect-error A mode is one of three names.
  const { error } = await searchBoard({ path: { id: "x" }, body: { word: "a", mode: "diagonal" } });
  if (error?.errors[0].pointer !== "/mode") throw new Error("expected a typed problem");
  const missing = await getBoard({ path: { id: "x" } });

  const sheet = await printSheet({ path: { id: soup.data.id }, throwOnError });
  if (!(await sheet.data.text()).startsWith("%PDF")) throw new Error("expected a PDF");

  console.log(
    String(read.data.found),
    traced.data.word,
    String(traced.data.matches[0].path.length),
    resolved.data.combo?.text,
    missing.error?.code,
  );
}

main();
