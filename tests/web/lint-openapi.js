/** Redocly's strict rules on openapi.yaml. Its library sends no telemetry and seeks no update. */
import { createConfig, formatProblems, lint } from "@redocly/openapi-core";

const config = await createConfig({
  extends: ["recommended-strict"],
  rules: {
    "info-license": "off",
    "operation-4xx-response": "off", // GET /healthz and its like refuse nothing.
    "no-invalid-media-type-examples": "off", // It misreads NDJSON; the contract test checks them.
  },
});
const problems = await lint({ ref: "openapi.yaml", config });
formatProblems(problems, { format: "stylish" });
process.exitCode = problems.length === 0 ? 0 : 1;
