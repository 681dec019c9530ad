export class Refusal extends Error {
  constructor(message, more = {}) {
    super(message);
    Object.assign(this, more);
  }
}

/** Fetches, and throws a Refusal with the server's own sentence if it says no. */
export async function ask(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Refusal("Demesne cannot be reached. Is it still running?");
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new Refusal(answer.detail ?? `The server answered ${response.status}.`, { ...answer, status: response.status });
}

export async function fetchDocument(url) {
  return parsed(await (await ask(url)).text());
}

export const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
