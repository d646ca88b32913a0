import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Sprite } from "../../../lib/engine/picture.js";
import type { Box } from "../use-box.js";
import { paintGrid } from "./paint.js";
import { colourOf, interpolate, movesBetween, type Piece } from "./pieces.js";
import type { Scene } from "./scene.js";

const GLIDE_MS = 150;
/** Animation is off with more pieces than this, because frames would be too slow to look smooth. */
const MAX_GLIDING_PIECES = 3000;

/** Whether the dark theme is on. It re-renders on a change, which a canvas needs since CSS cannot recolour it. */
export function useIsDark(): boolean {
  const theme = matchMedia("(prefers-color-scheme: dark)");
  const [isDark, setDark] = useState(theme.matches);
  useEffect(() => {
    const change = () => setDark(theme.matches);
    theme.addEventListener("change", change);
    return () => theme.removeEventListener("change", change);
  }, []);
  return isDark;
}

/** The pixels that a dialog's title, the verdict and the legend take from a low screen. */
const AROUND_BOARD = 160;

/** The default size of a board that does not fill its parent. */
export const defaultBox = ({ width }: Box): Box => ({
  width,
  height: Math.max(Math.min(320, innerHeight - AROUND_BOARD), innerHeight * 0.55),
});

/** Draws a board and animates its pieces, on a canvas since thousands of tiles may change many times a second. */
export function Canvas({ scene, pieces, box, label }: { scene: Scene; pieces: Piece[]; box: Box; label: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const shown = useRef({ pieces, at: 0 });
  useIsDark();
  useLayoutEffect(() => {
    const before = shown.current;
    const at = performance.now();
    const mayGlide = pieces.length <= MAX_GLIDING_PIECES && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const moves = movesBetween(mayGlide ? before.pieces : [], mayGlide ? pieces : []);
    // In fast playback, the animation is shortened to end before the next move.
    const duration = Math.min(GLIDE_MS, (at - before.at) * 0.8);
    let frame = 0;
    const paint = (share: number) => {
      paintGrid(canvas.current as HTMLCanvasElement, scene, box, interpolate(pieces, moves, share * (2 - share)));
      if (share < 1) frame = requestAnimationFrame(() => paint(Math.min(1, (performance.now() - at) / duration)));
    };
    shown.current = { pieces, at };
    paint(moves.size > 0 && duration > 30 ? 0 : 1);
    return () => cancelAnimationFrame(frame);
  });
  return <canvas ref={canvas} role="img" aria-label={label} />;
}

/** Lists every kind of piece seen so far. Nothing is removed, so that the legend stays still during a replay. */
export function Legend({ pieces, children }: { pieces: Piece[]; children?: ComponentChildren }) {
  const sprites = useRef(new Map<string, Sprite>()).current;
  for (const { sprite } of pieces) if (!sprites.has(sprite.name)) sprites.set(sprite.name, sprite);
  return (
    <ul class="legend">
      {Array.from(sprites.values(), (sprite) => (
        <li key={sprite.name}>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d={sprite.path} fill={`var(--${colourOf(sprite)})`} fill-rule="evenodd" />
          </svg>
          {sprite.name}
        </li>
      ))}
      {children}
    </ul>
  );
}
