/** Checks an HTTP exchange against openapi.yaml. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import { parse } from "yaml";

/**
 * @typedef {object} Exchange
 * @property {string} method
 * @property {string} target The path and the query.
 * @property {string | null} request Null if it is binary or long.
 * @property {number} status
 * @property {Record<string, string>} headers Of the reply, named in lower case.
 * @property {string | null} body Null if it is binary or long.
 */

export const spec = parse(readFileSync(new URL("../../openapi.yaml", import.meta.url), "utf8"));
const { responses, schemas } = spec.components;

const ajv = new Ajv({ strictTypes: false, keywords: ["components"], formats: { binary: true } });
const validators = new Map();

export function resolve(node) {
  if (!node.$ref) return node;
  return node.$ref
    .split("/")
    .slice(1)
    .reduce((parent, name) => parent[name], spec);
}

export function assertFits(schema, value, what) {
  if (!validators.has(schema))
    validators.set(schema, ajv.compile({ ...schema, components: { schemas } }));
  const validate = validators.get(schema);
  assert.ok(validate(value), `${what}: ${ajv.errorsText(validate.errors)}`);
}

export function mediaTypeOf(headers) {
  return headers["content-type"]?.split(";")[0];
}

/** A body as its schema sees it: a JSON value, a list of them for a stream, or text. */
export function decode(type, text) {
  if (type === "application/x-ndjson")
    return text
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
  return type.endsWith("json") ? JSON.parse(text) : text;
}

export const operations = Object.entries(spec.paths).flatMap(([path, item]) =>
  ["get", "post", "options"]
    .filter((method) => item[method])
    .map((method) => ({ path, method, ...item[method] })),
);

function operationOf(method, path) {
  const item = spec.paths[method === "OPTIONS" ? "/" : path];
  return item?.[method === "HEAD" ? "get" : method.toLowerCase()];
}

/** They are no part of the API. */
const PLAYGROUND_FILES = ["/index.html", "/main.js", "/page.css", "/icon.svg"];

/** What any request may get, before it has reached a route. */
const EARLY_REFUSALS = {
  400: responses.Malformed,
  401: responses.Unauthorized,
  404: responses.NotFound,
  405: responses.MethodNotAllowed,
  503: responses.Unavailable,
};

function checkHeaders(response, headers) {
  for (const [name, reference] of Object.entries(response.headers)) {
    const { required, schema } = resolve(reference);
    const value = headers[name.toLowerCase()];
    if (value === undefined) assert.ok(!required, `${name} is missing`);
    else assertFits(schema, schema.type === "integer" ? Number(value) : value, name);
  }
}

/** Gives the codes of the problems in it. */
export function checkBody(schema, type, value) {
  if (type !== "application/x-ndjson") {
    assertFits(schema, value, "the reply");
    return value.code ? [value.code] : [];
  }
  value.forEach((line, i) => {
    assertFits(schema, line, `line ${i + 1}`);
    assert.equal(
      "done" in line || "error" in line,
      i === value.length - 1,
      "only the last line ends a stream",
    );
  });
  return value.flatMap((line) => line.error?.code ?? []);
}

/** What the service accepted, openapi.yaml must allow. */
function checkRequest(path, operation, query, request) {
  const parameters = [...(spec.paths[path].parameters ?? []), ...operation.parameters];
  const names = parameters.map((parameter) => resolve(parameter).name);
  for (const name of query.keys())
    assert.ok(names.includes(name), `the parameter ${name} is not documented`);
  let value;
  try {
    value = JSON.parse(request);
  } catch {
    return; // A file, which any text may be.
  }
  if (value === null || typeof value !== "object") return;
  // The schema lists each choice in one letter case.
  if (typeof value.topology === "string") value.topology = value.topology.toLowerCase();
  assertFits(operation.requestBody.content["application/json"].schema, value, "the request");
}

/**
 * Throws if the exchange breaks the contract.
 * @param {Exchange} exchange
 * @returns {string[]} What it has shown: its operation's id if it succeeded, and problem codes.
 */
export function checkExchange({ method, target, request, status, headers, body }) {
  const [path, query] = target.replace(/^https?:\/\/[^/?]*\/?/i, "/").split(/\?(.*)/s);
  if (PLAYGROUND_FILES.includes(path) && status < 400) return [];
  const operation = operationOf(method, path);
  const documented = operation?.responses[status] ?? EARLY_REFUSALS[status];
  assert.ok(documented, `status ${status} is not documented`);
  const response = resolve(documented);
  checkHeaders(response, headers);
  if (spec.paths[path]?.post && status === 200)
    checkRequest(path, operation, new URLSearchParams(query), request);

  const shown = status < 300 ? [operation.operationId] : [];
  if (!response.content) return shown;
  const type = mediaTypeOf(headers);
  assert.ok(response.content[type], `the type ${type} is not documented`);
  if (body === null || method === "HEAD") return shown;
  return [...shown, ...checkBody(response.content[type].schema, type, decode(type, body))];
}
