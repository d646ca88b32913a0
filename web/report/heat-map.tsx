import type { Level } from "../../lib/engine/game.js";
import type { Grid, Tile } from "../../lib/engine/picture.js";
import type { Ending } from "../../lib/pages/report-data.js";
import { groupBy } from "../../lib/text/collections.js";
import { counted, grouped } from "../../lib/text/wording.js";
import { GridCanvas } from "../shared/grid-canvas.js";
import type { Scene } from "../shared/paint-grid.js";
import { Bars } from "./charts.js";

const MAX_TILES = 40;

type Spot = Tile & { runs: number };

/** A large board is cut down to where runs ended, and if that is still large, one tile stands for a block of them. */
function sceneOf(grid: Grid, heat: Spot[]): Scene & { block: number } {
  if (Math.max(grid.width, grid.height) <= MAX_TILES)
    return { grid, heat, area: { x: 0, y: 0, width: grid.width, height: grid.height }, block: 1 };
  const stretch = (axis: "x" | "y", length: number) => {
    const values = heat.map((spot) => spot[axis]).sort((a, b) => a - b);
    return [Math.max(0, (values[0] ?? 0) - 3), Math.min(length - 1, (values.at(-1) ?? 0) + 3)] as const;
  };
  const [[x, right], [y, bottom]] = [stretch("x", grid.width), stretch("y", grid.height)];
  const block = Math.ceil((Math.max(right - x, bottom - y) + 1) / MAX_TILES);
  if (block === 1) return { grid, heat, area: { x, y, width: right - x + 1, height: bottom - y + 1 }, block };
  const inBlocks = heat.map((spot) => ({
    ...spot,
    x: Math.floor((spot.x - x) / block),
    y: Math.floor((spot.y - y) / block),
  }));
  const merged = Array.from(groupBy(inBlocks, (spot) => `${spot.x},${spot.y}`).values(), (spots) => ({
    ...(spots[0] as Spot),
    runs: spots.reduce((sum, { runs }) => sum + runs, 0),
  }));
  const area = { x: 0, y: 0, width: Math.floor((right - x) / block) + 1, height: Math.floor((bottom - y) / block) + 1 };
  return {
    grid: { ...grid, spritesAt: () => [] },
    heat: merged,
    area,
    labelOf: (axis, index) => ({ x, y })[axis] + index * block,
    block,
  };
}

export function HeatMap({ level, endings }: { level: Level; endings: Ending[] }) {
  const { grid } = level.picture(level.start());
  if (!grid || endings.some(({ place }) => typeof place === "string"))
    return (
      <Bars bars={endings.map(({ place, runs }) => ({ key: String(place), label: String(place), count: runs }))} />
    );
  const spots = endings.flatMap(({ place, runs }) => (typeof place === "string" ? [] : [{ ...place, runs }]));
  const scene = sceneOf(grid, spots);
  const hottest = spots.sort((a, b) => b.runs - a.runs).slice(0, 3);
  const summary = `Most ended at ${hottest.map(({ x, y, runs }) => `(${x}, ${y}): ${counted(runs, "run")}`).join("; ")}.`;
  return (
    <>
      <GridCanvas scene={scene} label={`A heat map. ${summary}`} />
      <p class="muted">
        {summary} {scene.block > 1 && `Each square is ${grouped(scene.block)} tiles across.`}
      </p>
    </>
  );
}
