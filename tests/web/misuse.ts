/** Mistakes that the generated types must catch. It is compiled and never run. */
import createClient from "openapi-fetch";
import type { paths } from "./grove-api.js";
import { Grove } from "./grove.js";

const grove = createClient<paths, "application/json" | "application/problem+json">();

// @ts-expect-error There is no such route.
await grove.POST("/apples", { body: { grid: [] } });
// @ts-expect-error One of board, cells and pattern is needed.
await grove.POST("/life", { body: { generations: 1 } });
// @ts-expect-error Only /life/frames makes a GIF.
await grove.POST("/life", { body: { board: [], output: "gif" } });
// @ts-expect-error The oranges have no infinite plane.
await grove.POST("/oranges", { body: { grid: [], topology: "infinite" } });

const { data, error } = await grove.POST("/life", { body: { board: [] } });
// @ts-expect-error A population past 2^53 is a string.
data?.population satisfies number | undefined;
// @ts-expect-error There is no such code.
error?.code === "teapot";

const client = new Grove();
// @ts-expect-error There is no such option.
await client.oranges({ grid: [], neighbours: 8 });
// @ts-expect-error A frame is a reply of /life.
for await (const frame of client.frames({ pattern: "glider" })) frame.minutes;
