// Finds fewer edges that fill the same pixels. Without a graphics card, a canvas pays for every edge.

/**
 * Joins each run of four-sided paths that share their sides, such as the wall of a piece, into one path.
 * @param {number[][]} paths Each is x, y, x, y…
 * @returns {number[][]}
 */
export function joinWalls(paths) {
  if (paths.length < 2) return paths;
  const joined = [];
  for (let first = 0, last = 0; first < paths.length; first = ++last) {
    while (last + 1 < paths.length && adjoins(paths[last], paths[last + 1])) last++;
    if (last === first) {
      joined.push(paths[first]);
      continue;
    }
    const wall = [paths[first][0], paths[first][1]];
    for (let at = first; at <= last; at++) wall.push(paths[at][2], paths[at][3]);
    for (let at = last; at >= first; at--) wall.push(paths[at][4], paths[at][5]);
    wall.push(paths[first][6], paths[first][7]);
    joined.push(wall);
  }
  return joined;
}

/**
 * Whether the second side of `a` is the last side of `b`.
 * @param {number[]} a
 * @param {number[]} b
 */
function adjoins(a, b) {
  return a.length === 8 && b.length === 8 && a[2] === b[0] && a[3] === b[1] && a[4] === b[6] && a[5] === b[7];
}
