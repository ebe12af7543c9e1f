// Turns key presses in a field into the `events` that the service takes.

import { load } from "./saved.js";

const HELD = ["Control", "Alt", "AltGraph", "Shift", "Meta", "OS", "CapsLock"];
const INPUT_METHOD = 229;

export const PLATFORM = /Mac|iPhone|iPad/.test(navigator.userAgent)
  ? "mac"
  : /Windows/.test(navigator.userAgent)
    ? "windows"
    : "linux";

/**
 * Tab is not captured, so that keyboard users can leave the field. An on-screen keyboard sends no
 * key codes, so what it types stays in the field as text. So does every key, if a person chooses.
 * @param {HTMLElement} input
 * @param {(event: object) => void} listener
 */
export function onStroke(input, listener) {
  input.addEventListener("keydown", (event) => {
    const { key, code, ctrlKey: ctrl, altKey: alt, shiftKey: shift, metaKey: meta } = event;
    const isMoving = key === "Tab" && !ctrl && !alt;
    const startsAnAccent = key === "Dead" && !ctrl && !alt && !meta;
    const composing = event.isComposing;
    const isTaken = event.keyCode === INPUT_METHOD;
    const isTyping = composing || startsAnAccent || (isTaken && key !== "Dead");
    if (!code || isMoving || isTyping || load("type-keys")) return;
    event.preventDefault();
    if (event.repeat || HELD.includes(key)) return;
    const alt_graph = event.getModifierState("AltGraph");
    // A Mac's input method takes Option+E as an accent, but in this field it is a shortcut.
    const key_code = isTaken ? 0 : event.keyCode;
    listener({ key, code, ctrl, alt, shift, meta, alt_graph, composing, key_code });
  });
}
