/** The shipped files that need no container engine to be checked. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { parse, parseAllDocuments } from "yaml";
import { BINARY } from "../web/grove.js";

const pathOf = (name) => fileURLToPath(new URL(`../../docker/${name}`, import.meta.url));
const shipped = (name) => readFileSync(pathOf(name), "utf8");

test("Compose publishes on loopback alone", () => {
  const services = Object.values(parse(shipped("compose.yaml")).services);
  const ports = services.flatMap((service) => service.ports ?? []);
  assert.deepEqual(ports, ["127.0.0.1:8080:8080"]);
});

test("no pod starts without its token", () => {
  const deployment = parseAllDocuments(shipped("kubernetes.yaml"))[0].toJS();
  const [container] = deployment.spec.template.spec.containers;
  const token = container.env.find(({ name }) => name === "GROVE_TOKEN");
  assert.deepEqual(token.valueFrom, { secretKeyRef: { name: "grove", key: "token" } });
});

test("the sum of soup searches counts no soup twice", () => {
  const search = (first, count, symmetry = "D2_+1") => {
    const options = [`--first=${first}`, `--count=${count}`, `--symmetry=${symmetry}`];
    return String(execFileSync(BINARY, ["soups", "--seed=a", ...options]));
  };
  const sum = (...replies) =>
    execFileSync("jq", ["-s", "-f", pathOf("soups-sum.jq")], {
      input: replies.join(""),
      stdio: "pipe",
    });
  const [early, late] = [search(0, 20), search(20, 20)];
  assert.deepEqual(JSON.parse(sum(early, late, early)), JSON.parse(search(0, 40)));
  assert.throws(() => sum(early, search(0, 30)), /overlap/);
  assert.throws(() => sum(early, search(20, 20, "C1")), /symmetries/);
});
