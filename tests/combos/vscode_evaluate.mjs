// Reads [conditions, contexts], and prints what VS Code's own evaluator makes of each pair.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { ContextKeyExpr } = await import(pathToFileURL(process.argv[2]).href);
const [conditions, contexts] = JSON.parse(readFileSync(0, "utf8"));
const results = conditions.map((text) => {
  const expression = ContextKeyExpr.deserialize(text);
  return contexts.map((context) => expression.evaluate({ getValue: (key) => context[key] }));
});
console.log(JSON.stringify(results));
