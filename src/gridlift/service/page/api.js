// Calls to the service. Pictures and downloads come this way too, since they need the token.

import { ask } from "./dialogs.js";
import { capitalised, html } from "./dom.js";

let askingForToken = null;

export async function request(path, { json, ...options } = {}) {
  const token = sessionStorage.getItem("token");
  const headers = new Headers(token ? { authorization: `Bearer ${token}` } : {});
  if (json) headers.set("content-type", "application/json");
  const response = await fetch(`api/${path}`, {
    headers,
    body: json && JSON.stringify(json),
    ...options,
  }).catch((error) => {
    throw error.name === "AbortError"
      ? error
      : new Error("the service does not answer; check that it is running");
  });
  if (response.status === 401) {
    await (askingForToken ??= askForToken(token));
    return request(path, { json, ...options });
  }
  if (!response.ok) {
    const { detail } = await response
      .json()
      .catch(() => ({ detail: `the service answered ${response.status}` }));
    throw Object.assign(new Error(detail), { status: response.status });
  }
  return response;
}

export const get = async (path) => (await request(path)).json();

export const post = async (path, json) => (await request(path, { method: "POST", json })).json();

export async function download(path) {
  const response = await request(path);
  const name = decodeURIComponent(response.headers.get("content-disposition").split("UTF-8''")[1]);
  const href = URL.createObjectURL(await response.blob());
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Asks until the password is right. False if the person gives up. */
export async function unlock({ id, name }) {
  let body = `${name} is locked. Its password is kept in memory only.`;
  for (;;) {
    const password = await ask({ title: "Password", body, secret: "Password", confirm: "Unlock" });
    if (!password) return false;
    try {
      return Boolean(await post(`documents/${id}/password`, { password }));
    } catch (error) {
      body = `${capitalised(error.message)}.`;
    }
  }
}

async function askForToken(refused) {
  const body = refused ? "That token was refused." : "Give the token that this service was started with.";
  const token = await ask({ title: "Sign in", body, secret: "Token", confirm: "Sign in", cancel: null });
  sessionStorage.setItem("token", (token ?? "").trim().replace(/[^ -~]/g, "?"));
  askingForToken = null;
}
