// Questions and passing messages.

import { byId, capitalised, html, setChildren } from "./dom.js";

const TOAST_SECONDS = 8;

/** Resolves to what was typed (or true, without `secret`), or to null if it is dismissed. */
export function ask({ title, body, secret, confirm, cancel = "Cancel" }) {
  const input =
    secret && html("input", { type: "password", "aria-label": secret, required: "", autocomplete: "off" });
  const buttons = [
    cancel && html("button", { type: "button", onclick: () => dialog.close() }, cancel),
    html("button", { class: "primary", value: "yes", autofocus: !secret && "" }, confirm),
  ];
  const form = html("form", { method: "dialog" }, html("h2", null, title), html("div", null, body), input);
  const dialog = html("dialog", { "aria-label": title }, form);
  form.append(html("footer", null, buttons));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue ? (input?.value ?? true) : null);
    }),
  );
}

/** An error stays until it is dismissed or another message comes. */
export function toast(message, { isError = false, action } = {}) {
  const { label, run } = action ?? { label: "Dismiss" };
  const onclick = () => {
    element.remove();
    run?.();
  };
  const element = html(
    "div",
    { class: ["toast", isError && "error"], role: isError && "alert" },
    html("span", null, capitalised(message)),
    html("button", { onclick }, label),
  );
  setChildren(byId("toasts"), element);
  if (!isError) setTimeout(() => element.remove(), TOAST_SECONDS * 1000);
}

export const clearToasts = () => setChildren(byId("toasts"));

export function showError(error) {
  if (error.name !== "AbortError") toast(error.message, { isError: true });
}
