/** @file Lays out the OpenAPI document, with a form to try each route. */

import { find, linkTo } from "./dom.js";

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {string} [description]
 * @property {unknown} [example]
 * @property {string[]} [enum]
 * @property {Schema[]} [oneOf]
 * @property {Record<string, Schema>} [properties]
 *
 * @typedef {object} Operation
 * @property {string[]} tags
 * @property {string} summary
 * @property {object[]} [servers] Given only for a route that stays at the host's root.
 * @property {string} [description]
 * @property {{name: string, in: string, description?: string, example?: string, schema: Schema}[]} [parameters]
 * @property {{content: Record<string, {schema: Schema, example?: string}>}} [requestBody]
 */

/** @type {{paths: Record<string, Record<string, Operation>>, components: {schemas: Record<string, Schema>}}} */
const manual = await (await fetch(linkTo("/api/openapi.json"))).json();
const token = find("#token", HTMLInputElement);

/**
 * Follows a reference, and looks through "this or null".
 * @param {Schema} schema
 * @returns {Schema}
 */
function resolve(schema) {
  const inner =
    schema.oneOf?.find((option) => option.$ref) ?? manual.components.schemas[schema.$ref?.split("/").pop() ?? ""];
  return inner ? { ...resolve(inner), description: schema.description ?? inner.description } : schema;
}

/** @param {Schema} schema */
function explain(schema) {
  const { description = "", enum: choices } = resolve(schema);
  return choices ? `${description} (${choices.join(", ")})` : description;
}

/** @param {Response} response */
async function firstEvent(response) {
  const [reader, decoder] = [response.body?.getReader(), new TextDecoder()];
  let text = "";
  for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
    text += decoder.decode(piece.value, { stream: true });
    if (text.includes("\n\n")) await reader?.cancel();
  }
  return text;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Operation} operation
 * @param {HTMLFormElement} form
 */
async function send(method, path, operation, form) {
  const fields = new FormData(form);
  const filled = path.replace(/{(\w+)}/g, (_, name) => encodeURIComponent(String(fields.get(name))));
  const url = new URL(operation.servers ? filled : linkTo(filled), location.href);
  for (const { name } of operation.parameters?.filter((parameter) => parameter.in === "query") ?? []) {
    if (fields.get(name)) url.searchParams.set(name, String(fields.get(name)));
  }
  const headers = new Headers(token.value ? { Authorization: `Bearer ${token.value}` } : {});
  const response = await fetch(url, { method, headers, body: fields.get("body") });
  const isEndless = response.headers.get("Content-Type") === "text/event-stream";
  const text = await (isEndless ? firstEvent(response) : response.text());
  const answer = response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : undefined;
  if (answer?.user) token.value = answer.token;
  for (const key of response.status === 201 ? ["id", "code"].filter((key) => answer?.[key]) : []) {
    for (const input of document.querySelectorAll(`[data-path^="${path}/"] [name="${key}"]`))
      input.setAttribute("value", answer[key]);
  }
  return `${response.status} ${response.statusText}\n\n${answer ? JSON.stringify(answer, null, 2) : text}`;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Operation} operation
 */
function route(method, path, operation) {
  const view = document.importNode(find("#route", HTMLTemplateElement).content, true);
  const part = (/** @type {string} */ selector) => find(selector, HTMLElement, view);
  const [form, output] = [find("form", HTMLFormElement, view), part("pre")];
  const [content] = Object.values(operation.requestBody?.content ?? {});
  const body = resolve(content?.schema ?? {});
  const fields = Object.entries(body.properties ?? {});

  form.dataset.path = path;
  [part("b").textContent, part("code").textContent, part("span").textContent] = [method, path, operation.summary];
  part(".about").textContent = [operation.description, ...fields.map(([name, field]) => `${name}: ${explain(field)}`)]
    .join("\n")
    .trim();
  for (const { name, description = "", example = "", schema } of operation.parameters ?? []) {
    const label = part(".fields").appendChild(document.createElement("label"));
    const note = Object.assign(document.createElement("small"), { textContent: explain({ ...schema, description }) });
    label.append(name, note, Object.assign(document.createElement("input"), { name, defaultValue: example }));
  }
  const example = body.example ?? Object.fromEntries(fields.map(([name, field]) => [name, field.example]));
  part("textarea").textContent = body.properties ? JSON.stringify(example) : (content?.example ?? "");
  if (!content) part(".body").remove();

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = find("button", HTMLButtonElement, form);
    if (button.ariaDisabled) return;
    [button.ariaDisabled, output.hidden] = ["true", false];
    output.textContent = await send(method, path, operation, form).catch(() => "The server did not answer.");
    button.ariaDisabled = null;
  });
  return view;
}

const operations = Object.entries(manual.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ method: method.toUpperCase(), path, operation })),
);
for (const tag of [
  "players",
  "hangman",
  "lists",
  "rooms",
  "invaders",
  "fiction",
  "stories",
  "scores",
  "admin",
  "operations",
]) {
  const tagged = operations.filter(({ operation }) => operation.tags.includes(tag));
  const routes = tagged.map(({ method, path, operation }) => route(method, path, operation));
  find("#routes", HTMLElement).append(Object.assign(document.createElement("h2"), { textContent: tag }), ...routes);
}
