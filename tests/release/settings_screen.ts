// The calls of a screen on which users change their shortcuts.
import * as sdk from "./sdk";
import { client } from "./sdk/client.gen";

const throwOnError = true;
const keymap = "ana@example.com";

async function inEffect(): Promise<sdk.Combo[]> {
  const combos: sdk.Combo[] = [];
  let cursor: string | null | undefined;
  do {
    const query = { keymap, fallbacks: ["defaults"], limit: 1, cursor };
    const { data } = await sdk.listCombos({ query, throwOnError });
    combos.push(...data.combos);
    cursor = data.next_cursor;
  } while (cursor);
  return combos;
}

async function keymapNames(cursor?: string | null): Promise<string[]> {
  const { data } = await sdk.listKeymaps({ query: { limit: 1, cursor }, throwOnError });
  const later = data.next_cursor ? await keymapNames(data.next_cursor) : [];
  return [...data.keymaps.map((each) => each.name), ...later];
}

async function main(): Promise<void> {
  client.setConfig({ baseUrl: process.argv[2] });
  const defaults = [
    { key: "ctrl+s", command: "save" },
    { key: "ctrl+shift+[", command: "fold" },
    { key: "ctrl+p", command: "print" },
  ];
  const file = new Blob([JSON.stringify(defaults)]);
  await sdk.importKeymap({ path: { name: "defaults" }, body: file, throwOnError });

  // The user moves Print to keys that they record, and is told what those hide.
  const events = [{ key: "{", code: "BracketLeft", ctrl: true, shift: true }];
  const { keys } = (await sdk.resolveCombo({ body: { keymap, events }, throwOnError })).data;
  const combos = [
    { keys: "ctrl+p", text: "print", unbind: true },
    { keys, text: "print" },
  ];
  const moved = (await sdk.createCombos({ body: { keymap, combos }, throwOnError })).data.combos[1];
  const query = { fallbacks: ["defaults"] };
  const found = await sdk.listConflicts({ path: { name: keymap }, query, throwOnError });
  const hidden = found.data.conflicts[0].combos[1].text;

  // They pick other keys, and an edit from an older tab is then refused.
  const edit = { path: { id: moved.id }, headers: { "if-match": moved.etag } };
  await sdk.updateCombo({ ...edit, body: { keys: "f9" }, throwOnError });
  const { error } = await sdk.updateCombo({ ...edit, body: { keys: "f10" } });

  const rows = (await inEffect()).map((combo) => `${combo.keys.join(" ")}=${combo.text}`);
  console.log(hidden, error?.code, rows.join(" "), (await keymapNames()).includes(keymap));
}

main();
