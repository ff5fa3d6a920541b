// Buttons, shortcuts, menus and hints, made from the list of commands.

import { ask } from "../dialogs.js";
import { byId, html, icon, setChildren } from "../dom.js";
import { bordersHint } from "./borders.js";
import { COMMANDS } from "./commands.js";
import { regionsHint } from "./regions.js";
import { activeCell, on, state } from "./state.js";

const GRID_KEYS = [
  ["Move; with Shift, select several cells", "Arrows"],
  ["Edit a cell, or just type over it", "Enter"],
  ["Clear a cell", "Delete"],
];
const HINTS = {
  select: () => html("span", null, "Click a word to find its cell."),
  columns: bordersHint,
  rows: bordersHint,
  region: regionsHint,
};

const commands = { ...COMMANDS, help: { label: "Shortcuts", icon: "keys", keys: "F1", run: showHelp } };
const buttons = [...document.querySelectorAll("[data-command]")].map((button) => [
  button,
  commands[button.dataset.command],
]);

const isEnabled = ({ when }) => !when || (Boolean(activeCell()) && when(activeCell()));

function showHelp() {
  const keys = [
    ...GRID_KEYS,
    ...Object.values(COMMANDS).map(({ about, label, keys }) => [about ?? label, keys]),
  ];
  const rows = keys.map(([what, key]) =>
    html("div", null, html("dt", null, what), html("dd", null, html("kbd", null, key))),
  );
  ask({ title: "Shortcuts", body: html("dl", { class: "shortcuts" }, rows), confirm: "Close", cancel: null });
}

function run(command) {
  if (!isEnabled(command)) return;
  if (state.tool === "select" || command === commands.select) byId("grid").focus({ preventScroll: true });
  command.run();
}

/** With Alt a Mac types another character, so the key's place stands in for its letter. */
function keysOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  const name = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.startsWith("Key") ? code.slice(3) : key;
  return [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift", name]
    .filter(Boolean)
    .join("+");
}

for (const [button, command] of buttons) {
  const isInMenu = Boolean(button.closest(".menu"));
  setChildren(
    button,
    command.icon && icon(command.icon),
    html("span", null, command.label),
    isInMenu && html("kbd", null, command.keys),
  );
  button.title = `${command.about ?? command.label} (${command.keys})`;
  button.ariaLabel = command.label;
  button.addEventListener("click", () => run(command));
}

for (const menu of document.querySelectorAll(".menu")) {
  menu.addEventListener("click", (event) => event.target.closest("button") && menu.hidePopover());
  menu.addEventListener("beforetoggle", () => {
    const { bottom, right } = document.querySelector(`[popovertarget=${menu.id}]`).getBoundingClientRect();
    Object.assign(menu.style, { top: `${bottom + 4}px`, right: `${innerWidth - right}px` });
  });
}

addEventListener("keydown", (event) => {
  if (event.target === byId("editor") || document.querySelector("dialog, :popover-open")) return;
  const command = Object.values(commands).find(({ keys }) => keys === keysOf(event));
  if (!command) return;
  event.preventDefault();
  if (!event.repeat || command !== commands.approve) run(command);
});

on("table selection tool", () => {
  for (const [button, command] of buttons) {
    button.disabled = !isEnabled(command);
    if (command.isOn) button.ariaPressed = command.isOn();
  }
});

on("table tool draft", () => {
  byId("pages").dataset.tool = state.tool;
  setChildren(byId("hint"), HINTS[state.tool]());
});
