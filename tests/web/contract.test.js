/** Holds the real service to openapi.yaml: its examples, and all that the HTTP tests have seen. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, it } from "node:test";
import {
  checkBody,
  checkExchange,
  decode,
  mediaTypeOf,
  operations,
  resolve,
  spec,
} from "./contract.js";
import { startGrove } from "./grove.js";

const STYLES = ["pixels", "margin", "gridlines", "colors", "delay", "loop"];
const posts = operations.filter(({ method }) => method === "post");

/** Every named example of a request body or a response. */
function examplesOf(node) {
  return Object.entries(resolve(node).content ?? {}).flatMap(([type, { schema, examples = {} }]) =>
    Object.entries(examples).map(([name, { value }]) => ({ name, type, schema, value })),
  );
}

function repliesOf(operation) {
  return Object.entries(operation.responses).flatMap(([status, response]) =>
    examplesOf(response).map((example) => ({ status: Number(status), ...example })),
  );
}

const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));

/** A problem's `detail` and `advice` are for people, and free to change. */
const withoutWording = (value) => (value.detail ? { ...value, detail: "", advice: "" } : value);

describe("the examples of openapi.yaml", () => {
  let grove;
  before(async () => (grove = await startGrove()));
  after(() => grove.stop());

  async function post(target, request, requestHeaders) {
    const options = { method: "POST", headers: requestHeaders, body: request };
    const response = await fetch(grove.url + target, options);
    const [headers, body] = [Object.fromEntries(response.headers), await response.text()];
    const exchange = { method: "POST", target, request, status: response.status, headers, body };
    checkExchange(exchange);
    return exchange;
  }

  for (const operation of posts) {
    for (const request of examplesOf(operation.requestBody)) {
      it(`${operation.path} gives the documented reply to ${request.name}`, async () => {
        const replies = repliesOf(operation).filter(({ name }) => name === request.name);
        assert.ok(replies.length > 0, "no reply is documented");
        for (const { status, type, value } of replies) {
          const headers = { "Content-Type": request.type, Accept: type };
          const actual = await post(operation.path, asText(request.value), headers);
          assert.deepEqual(
            [actual.status, mediaTypeOf(actual.headers)],
            [status, type],
            actual.body,
          );
          assert.deepEqual(
            withoutWording(decode(type, actual.body)),
            withoutWording(decode(type, asText(value))),
          );
        }
      });
    }

    it(`${operation.path} takes the example of each parameter`, async () => {
      const bodies = {
        "/oranges": "[[2,1,1],[1,1,0],[0,1,1]]",
        "/oranges/routes": "[[2,1,1],[1,1,0],[0,1,1]]",
        "/life/soups": '{"seed":"a"}',
      };
      const bodiesFor = { seed: "{}", size: "2o$2o!" };
      const picture = operation.path === "/life/frames" ? "gif" : "png";
      for (const { name, in: place, example } of operation.parameters.map(resolve)) {
        if (place !== "query") continue;
        // An analysis reads `rule_file` only to refuse a rule table by its name.
        if (name === "rule_file" && operation.path === "/life/analyze") continue;
        const body = bodiesFor[name] ?? bodies[operation.path] ?? "[[1,1],[1,1]]";
        const query = new URLSearchParams({ [name]: example });
        if (operation.path === "/oranges/routes" && name !== "pairs") {
          const ends = ["sources", "targets"].includes(name) ? ["sources", "targets"] : ["pairs"];
          for (const end of ends.filter((other) => other !== name))
            query.set(end, end === "pairs" ? "0:0:2:2" : "0:0");
        }
        if (STYLES.includes(name)) query.set("output", name === "delay" ? "gif" : picture);
        if (name === "diagonal" || name === "corners") query.set("neighbors", "8");
        if (["lower_left", "unit", "coordinates"].includes(name)) query.set("cell_size", "1");
        if (name === "layer") query.set("output", "csv");
        if (name === "hex") query.set("neighbors", "6");
        const actual = await post(`${operation.path}?${query}`, body);
        assert.equal(actual.status, 200, `${name}: ${actual.body}`);
      }
    });
  }

  it("give an input for each link", async () => {
    for (const { path } of posts) {
      for (const { name, in: place, example } of (spec.paths[path].parameters ?? []).map(resolve)) {
        if (place !== "query") continue;
        const query = new URLSearchParams({ [name]: example });
        if (path === "/oranges/routes") query.set("pairs", "0:0:0:1");
        const reply = await fetch(`${grove.url}${path}?${query}`);
        assert.equal(reply.status, 200, `${name}: ${await reply.text()}`);
      }
    }
  });

  it("show every problem code, and fit their schemas", () => {
    const examples = Object.values(spec.components.responses).flatMap(examplesOf);
    const codes = examples.flatMap(({ schema, type, value }) => checkBody(schema, type, value));
    assert.deepEqual(new Set(codes), new Set(spec.components.schemas.Problem.properties.code.enum));
  });

  it("are those of the file that is served, and of its version", async () => {
    const served = await (await fetch(`${grove.url}/openapi.yaml`)).text();
    assert.equal(served, readFileSync(new URL("../../openapi.yaml", import.meta.url), "utf8"));
    assert.equal((await (await fetch(`${grove.url}/healthz`)).json()).version, spec.info.version);
  });
});

describe("the exchanges of the HTTP tests", () => {
  assert.ok(
    process.env.GROVE_EXCHANGES,
    "run this through `make contract-test`, which records them",
  );
  const exchanges = decode(
    "application/x-ndjson",
    readFileSync(process.env.GROVE_EXCHANGES, "utf8"),
  );

  it("keep the contract, and cover every route and problem code", (t) => {
    const shown = new Set();
    const faults = [];
    for (const exchange of exchanges) {
      try {
        for (const mark of checkExchange(exchange)) shown.add(mark);
      } catch (error) {
        const { method, target, request, status } = exchange;
        faults.push(`${method} ${target} ${request?.slice(0, 80)} → ${status}: ${error.message}`);
      }
    }
    t.diagnostic(`${exchanges.length} exchanges`);
    assert.deepEqual(faults, []);
    const wanted = [
      ...operations.map(({ operationId }) => operationId),
      ...spec.components.schemas.Problem.properties.code.enum,
    ];
    assert.deepEqual(
      wanted.filter((mark) => !shown.has(mark)),
      [],
      "never seen",
    );
  });

  it("would not pass with a wrong reply", () => {
    const good = exchanges.find(
      ({ target, status, body }) =>
        target === "/life" && status === 200 && body?.startsWith('{"board"'),
    );
    const changed = (members) => ({
      body: JSON.stringify({ ...JSON.parse(good.body), ...members }),
    });
    checkExchange(good);
    for (const fault of [
      changed({ population: "5" }),
      changed({ generation: 2 ** 53 }),
      changed({ origin: undefined }),
      changed({ cells: [] }),
      changed({ extra: 1 }),
      { status: 201 },
      { target: "/life?speed=1" },
      { request: '{"board": [], "cells": []}' },
      { headers: { ...good.headers, "server-timing": undefined } },
      { headers: { ...good.headers, "content-type": "image/gif" } },
    ]) {
      assert.throws(() => checkExchange({ ...good, ...fault }), assert.AssertionError);
    }
  });
});
