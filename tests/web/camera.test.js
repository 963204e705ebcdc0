/** The camera's hit test, which drawing on a board relies on. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

// Node 18 takes a .js file outside a package for CommonJS.
const source = execFileSync("esbuild", ["--bundle", "--format=esm"], {
  cwd: fileURLToPath(new URL("../../server/web/shared", import.meta.url)),
  input: 'export * from "./camera.js"; export * from "./tiling.js";',
});
const { Camera, tilingOf } = await import(
  `data:text/javascript;base64,${source.toString("base64")}`
);

for (const hex of ["odd-r", "even-r", "odd-q", "even-q"]) {
  test(`each point of a hexagon of ${hex} is in it, and all of a fitted grid is in view`, () => {
    const camera = new Camera(
      { width: 400, height: 300 },
      { least: 1, most: 99, mostWhenFitting: 99, fill: 1 },
    );
    camera.tiling = tilingOf({ neighbors: 6, hex });
    camera.view = camera.viewOf({ x: 0n, y: 0n, width: 5n, height: 4n });
    for (let i = 0n; i < 20n; i++) {
      const cell = [i % 5n, i / 5n];
      const [left, top] = camera.centreOf(cell);
      for (const corner of camera.tiling.corners) {
        const [dx, dy] = corner.map((way) => 0.98 * way * camera.scale);
        const [x, y] = [left + dx, top + dy];
        assert.deepEqual(camera.cellAt({ x, y }), cell);
        assert.ok(x >= 0 && x <= 400 && y >= 0 && y <= 300);
      }
    }
  });
}
