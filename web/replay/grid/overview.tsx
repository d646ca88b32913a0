import { useEffect, useRef } from "preact/hooks";
import type { Grid, Tile } from "../../../lib/engine/picture.js";
import { useIsDark } from "./canvas.js";
import { Pen } from "./pen.js";
import { colourOf } from "./pieces.js";
import type { Area } from "./scene.js";
import { middleOf } from "./viewport.js";

const MAX_SAMPLES = 128;
/** The delay before the overview is repainted. Reading the whole board is slow, so it waits for a pause in playback. */
const DEBOUNCE_MS = 400;
const ARROWS: Record<string, Tile> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

function paintSamples(canvas: HTMLCanvasElement, grid: Grid): void {
  const width = Math.min(grid.width, MAX_SAMPLES);
  const height = Math.min(grid.height, MAX_SAMPLES);
  const pen = new Pen(Object.assign(canvas, { width, height }).getContext("2d") as CanvasRenderingContext2D, 1);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [sprite] = grid.spritesAt(Math.floor((x * grid.width) / width), Math.floor((y * grid.height) / height));
      if (!sprite || sprite.tone === "player") continue;
      pen.context.fillStyle = pen.colour(colourOf(sprite));
      pen.context.fillRect(x, grid.yUp ? height - 1 - y : y, 1, 1);
    }
  }
}

/** A minimap of a large board with the player and the visible area, which the pointer and the arrow keys move. */
export function Overview({ grid, area, onPan }: { grid: Grid; area: Area; onPan(middle: Tile): void }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const isDark = useIsDark();
  const paint = () => void (canvas.current && paintSamples(canvas.current, grid));
  useEffect(paint, [isDark]);
  useEffect(() => {
    const timer = setTimeout(paint, DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [grid]);
  const place = ({ x, y }: Tile) => ({
    left: `${(100 * x) / grid.width}%`,
    top: `${100 * (grid.yUp ? 1 - y / grid.height : y / grid.height)}%`,
  });
  const point = (event: PointerEvent) => {
    event.stopPropagation();
    if (event.buttons !== 1) return;
    const { left, top, width, height } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const down = (event.clientY - top) / height;
    onPan({ x: ((event.clientX - left) / width) * grid.width, y: (grid.yUp ? 1 - down : down) * grid.height });
  };
  const press = (event: KeyboardEvent) => {
    const step = ARROWS[event.key];
    const { x, y } = middleOf(area);
    if (!step) return;
    event.preventDefault();
    event.stopPropagation();
    onPan({ x: x + (step.x * area.width) / 2, y: y + ((grid.yUp ? -step.y : step.y) * area.height) / 2 });
  };
  const sideOf = (length: number) => `${Math.max(0.3, length / Math.max(grid.width, grid.height))}em`;
  return (
    <button
      type="button"
      // The minimap moves to the left when it would cover the player.
      class={grid.player.x > grid.width - area.width / 2 ? "overview at-left" : "overview"}
      aria-label="Overview of the board. The arrow keys move the view."
      style={{ width: sideOf(grid.width), height: sideOf(grid.height) }}
      onPointerDown={point}
      onPointerMove={point}
      // A click must not take the focus, so that the arrow keys still step through the run.
      onMouseDown={(event) => event.preventDefault()}
      onKeyDown={press}
    >
      <canvas ref={canvas} />
      <span
        class="in-sight"
        style={{
          ...place({ x: area.x + area.width / 2, y: area.y + area.height / 2 }),
          width: `${(100 * area.width) / grid.width}%`,
          height: `${(100 * area.height) / grid.height}%`,
        }}
      />
      <span class="player-dot" style={place({ x: grid.player.x + 0.5, y: grid.player.y + 0.5 })} />
    </button>
  );
}
