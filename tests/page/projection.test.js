// The page's copy of the projection, against vectors that the Rust copy wrote.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pick, project } from "../../web/scene/project.js";

const cases = JSON.parse(readFileSync(new URL("../data/projection.json", import.meta.url), "utf8"));
const views = cases.flatMap(({ scene, views }) => views.map((view) => ({ scene, ...view })));

test("the same things are drawn, in the same order and places", () => {
  assert.ok(views.length > 0);
  for (const { scene, camera, shown } of views) {
    const picture = project(scene, camera);
    assert.deepEqual(
      picture.map(({ paint, pick, paths }) => [paint.role, pick, paths.length]),
      shown.map((row) => row.slice(0, 3)),
    );
    for (const [place, [, , , [x, y]]] of shown.entries()) {
      const [ourX, ourY] = picture[place].paths[0];
      // The vectors are rounded to three places.
      assert.ok(Math.hypot(ourX - x, ourY - y) < 1e-3, `shape ${place} from ${JSON.stringify(camera)}`);
    }
  }
});

test("the same cells are picked", () => {
  for (const { scene, camera, picks } of views) {
    const picture = project(scene, camera);
    assert.deepEqual(
      picks.map(([point]) => [point, pick(picture, ...point)]),
      picks,
    );
  }
});
