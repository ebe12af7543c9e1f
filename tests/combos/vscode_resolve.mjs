// Reads cases of two keymaps, a context and strokes. Prints what VS Code's own resolver does at each.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const load = (path) => import(pathToFileURL(`${process.argv[2]}/platform/${path}.js`).href);
const { ContextKeyExpr } = await load("contextkey/common/contextkey");
const { KeybindingResolver } = await load("keybinding/common/keybindingResolver");
const WAITS = 1;

const items = (entries, isDefault) =>
  entries.map(({ key, command, when }) => ({
    chords: key.split(" "),
    command,
    when: ContextKeyExpr.deserialize(when),
    isDefault,
  }));

const cases = JSON.parse(readFileSync(0, "utf8"));
const results = cases.map(({ user, defaults, context, strokes }) => {
  const resolver = new KeybindingResolver(items(defaults, true), items(user, false), () => {});
  let chord = [];
  return strokes.map((stroke) => {
    const result = resolver.resolve({ getValue: (key) => context[key] }, chord, stroke);
    const keys = [...chord, stroke];
    chord = result.kind === WAITS ? keys : [];
    return { keys, waits: result.kind === WAITS, command: result.commandId ?? null };
  });
});
console.log(JSON.stringify(results));
