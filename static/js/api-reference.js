/** @file Lays out the OpenAPI document, with a form to try each route. */

import { createElement, find, linkTo } from "./dom.js";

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

/**
 * @typedef {object} Route
 * @property {string} method
 * @property {string} path
 * @property {Operation} operation
 */

/** The page's sections, in order. */
const TAGS = [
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
];

const openApiResponse = await fetch(linkTo("/api/openapi.json"));
/** @type {{paths: Record<string, Record<string, Operation>>, components: {schemas: Record<string, Schema>}}} */
const openApi = await openApiResponse.json();
const tokenField = find("#token", HTMLInputElement);

/**
 * Follows a reference, and looks through "this or null".
 * @param {Schema} schema
 * @returns {Schema}
 */
function resolve(schema) {
  const referredName = schema.$ref?.split("/").pop() ?? "";
  const inner = schema.oneOf?.find((option) => option.$ref) ?? openApi.components.schemas[referredName];
  if (!inner) return schema;
  return { ...resolve(inner), description: schema.description ?? inner.description };
}

/**
 * @param {Schema} schema
 * @returns {string}
 */
function describe(schema) {
  const { description = "", enum: choices } = resolve(schema);
  return choices ? `${description} (${choices.join(", ")})` : description;
}

/**
 * A stream of events never ends, so only its first event is read.
 * @param {Response} response
 * @returns {Promise<string>}
 */
async function readFirstEvent(response) {
  if (!response.body) return "";
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let text = "";
  while (!text.includes("\n\n")) {
    const { value } = await reader.read();
    if (!value) return text;
    text += decoder.decode(value, { stream: true });
  }
  await reader.cancel();
  return text;
}

/**
 * @param {Route} route
 * @param {FormData} fields
 * @returns {URL}
 */
function urlOf({ path, operation }, fields) {
  const filledPath = path.replace(/{(\w+)}/g, (_, name) => encodeURIComponent(String(fields.get(name))));
  const url = new URL(operation.servers ? filledPath : linkTo(filledPath), location.href);
  for (const parameter of operation.parameters ?? []) {
    const value = fields.get(parameter.name);
    if (parameter.in === "query" && value) url.searchParams.set(parameter.name, String(value));
  }
  return url;
}

/**
 * Fills in the id or code of something new, in the forms of the routes below its path.
 * @param {string} path
 * @param {Record<string, string> | undefined} created
 */
function fillInIds(path, created) {
  for (const name of ["id", "code"]) {
    if (!created?.[name]) continue;
    const inputs = document.querySelectorAll(`[data-path^="${path}/"] [name="${name}"]`);
    for (const input of inputs) input.setAttribute("value", created[name]);
  }
}

/**
 * @param {Route} route
 * @param {HTMLFormElement} form
 * @returns {Promise<string>} The answer, as it is shown.
 */
async function send(route, form) {
  const fields = new FormData(form);
  const headers = new Headers();
  if (tokenField.value) headers.set("Authorization", `Bearer ${tokenField.value}`);
  const response = await fetch(urlOf(route, fields), { method: route.method, headers, body: fields.get("body") });

  const type = response.headers.get("Content-Type");
  const text = type === "text/event-stream" ? await readFirstEvent(response) : await response.text();
  const json = type?.includes("json") ? JSON.parse(text) : undefined;
  if (json?.user) tokenField.value = json.token;
  if (response.status === 201) fillInIds(route.path, json);

  const body = json ? JSON.stringify(json, null, 2) : text;
  return `${response.status} ${response.statusText}\n\n${body}`;
}

/**
 * Fills in what a route takes: a field for each parameter, and a description and an example of its body.
 * @param {DocumentFragment} view
 * @param {Operation} operation
 */
function fillInRequest(view, operation) {
  for (const { name, description = "", example = "", schema } of operation.parameters ?? []) {
    const note = createElement("small", { textContent: describe({ ...schema, description }) });
    const input = createElement("input", { name, defaultValue: example });
    const label = document.createElement("label");
    label.append(name, note, input);
    find(".fields", HTMLElement, view).append(label);
  }

  const [content] = Object.values(operation.requestBody?.content ?? {});
  const body = resolve(content?.schema ?? {});
  const properties = Object.entries(body.properties ?? {});
  const notes = properties.map(([name, schema]) => `${name}: ${describe(schema)}`);
  find(".about", HTMLElement, view).textContent = [operation.description, ...notes].join("\n").trim();

  const example = body.example ?? Object.fromEntries(properties.map(([name, schema]) => [name, schema.example]));
  const exampleText = body.properties ? JSON.stringify(example) : content?.example;
  find("textarea", HTMLElement, view).textContent = exampleText ?? "";
  if (!content) find(".body", HTMLElement, view).remove();
}

/**
 * @param {Route} route
 * @returns {DocumentFragment}
 */
function renderRoute(route) {
  const view = document.importNode(find("#route", HTMLTemplateElement).content, true);
  find("b", HTMLElement, view).textContent = route.method;
  find("code", HTMLElement, view).textContent = route.path;
  find("span", HTMLElement, view).textContent = route.operation.summary;
  fillInRequest(view, route.operation);

  const form = find("form", HTMLFormElement, view);
  const button = find("button", HTMLButtonElement, form);
  const output = find("pre", HTMLElement, view);
  form.dataset.path = route.path;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    // A button that was really disabled would lose the focus.
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    output.hidden = false;
    output.textContent = await send(route, form).catch(() => "The server did not answer.");
    button.ariaDisabled = null;
  });
  return view;
}

/** @type {Route[]} */
const routes = [];
for (const [path, operations] of Object.entries(openApi.paths)) {
  for (const [method, operation] of Object.entries(operations)) {
    routes.push({ method: method.toUpperCase(), path, operation });
  }
}

for (const tag of TAGS) {
  const heading = createElement("h2", { textContent: tag });
  const tagged = routes.filter(({ operation }) => operation.tags.includes(tag));
  find("#routes", HTMLElement).append(heading, ...tagged.map(renderRoute));
}
