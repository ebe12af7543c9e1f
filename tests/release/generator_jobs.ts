import { BoardsApi, CombosApi, Configuration, PlayApi } from "./sdk";

async function main(): Promise<void> {
  const configuration = new Configuration({ basePath: process.argv[2] });
  const boards = new BoardsApi(configuration);
  const play = new PlayApi(configuration);
  const combos = new CombosApi(configuration);

  const soup = await boards.createBoard({ boardRequest: { rows: ["GATO", ["N", "I", "Ñ", "O"]] } });
  const read = await play.searchBoard({ id: soup.id, searchRequest: { word: "niño" } });
  const dice = await boards.createBoard({ boardRequest: { seed: 7 } });
  const traced = await play.searchBoard({ id: dice.id, searchRequest: { word: "left" } });
  await combos.createCombo({ comboRequest: { keys: "ctrl+g", text: "go" } });
  const resolved = await combos.resolveCombo({ resolveRequest: { keys: ["Control+G"] } });
  // @ts-expect-error Keys are a string or a list of them.
  await combos.resolveCombo({ resolveRequest: { keys: 1 } }).catch(() => {});

  console.log(String(read.found), traced.word, resolved.combo?.text);
}

main();
