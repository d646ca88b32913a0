import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { grouped } from "../../lib/text/wording.js";

/** In moves a second. */
const SPEEDS = [1, 4, 15, 100, 5000];
const FRAME_MS = 33;

const ICONS = {
  "To the start": "M5 5h2.5v14H5zM19 5v14L8.5 12z",
  "Step back": "M15.5 5 8 12l7.5 7 1.7-1.8L11.6 12l5.6-5.2z",
  Play: "M7 4l13 8-13 8z",
  Pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  "Step forward": "M8.5 5 16 12l-7.5 7-1.7-1.8L12.4 12 6.8 6.8z",
  "To the end": "M16.5 5H19v14h-2.5zM5 5v14l10.5-7z",
};

function IconButton({ name, onClick }: { name: keyof typeof ICONS; onClick(): void }) {
  return (
    <button
      type="button"
      class={name === "Play" || name === "Pause" ? "icon primary" : "icon"}
      aria-label={name}
      title={name}
      onClick={onClick}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[name]} />
      </svg>
    </button>
  );
}

/** Calls `onKey` for keys that the focused control has no use for. It returns whether it used the key. */
export function useKeys(onKey: (key: string) => boolean): void {
  const latest = useRef(onKey);
  latest.current = onKey;
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const { key, target, altKey, ctrlKey, metaKey } = event;
      const owners = key === " " ? "button, summary, select, textarea" : "select, textarea";
      const isTaken = altKey || ctrlKey || metaKey || (target instanceof Element && target.matches(owners));
      if (!isTaken && latest.current(key)) event.preventDefault();
    };
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);
}

interface Props {
  position: number;
  length: number;
  /** Slow enough to read a story by. */
  startsSlow: boolean;
  onSeek(move: (position: number) => number): void;
}

export function Transport({ position, length, startsSlow, onSeek }: Props) {
  const [wantsToPlay, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(SPEEDS[startsSlow ? 0 : 1] as number);
  const isPlaying = wantsToPlay && position < length;
  const seek = (move: (position: number) => number) => {
    setPlaying(false);
    onSeek(move);
  };
  const toggle = () => {
    if (position === length) onSeek(() => 0);
    setPlaying(!isPlaying);
  };
  useLayoutEffect(() => {
    if (!isPlaying) return setPlaying(false);
    const pause = Math.max(FRAME_MS, 1000 / speed);
    const timer = setInterval(() => onSeek((now) => now + Math.round((speed * pause) / 1000)), pause);
    return () => clearInterval(timer);
  }, [isPlaying, speed]);
  useKeys((key) => {
    const jump = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[key];
    if (jump) seek((now) => now + jump);
    else if (key === " ") toggle();
    return jump !== undefined || key === " ";
  });

  return (
    <div class="transport">
      <div class="buttons">
        <IconButton name="To the start" onClick={() => seek(() => 0)} />
        <IconButton name="Step back" onClick={() => seek((now) => now - 1)} />
        <IconButton name={isPlaying ? "Pause" : "Play"} onClick={toggle} />
        <IconButton name="Step forward" onClick={() => seek((now) => now + 1)} />
        <IconButton name="To the end" onClick={() => seek(() => length)} />
      </div>
      <input
        type="range"
        aria-label="Move"
        min={0}
        max={length}
        value={position}
        onInput={({ currentTarget: { valueAsNumber } }) => seek(() => valueAsNumber)}
      />
      <span class="position">
        {grouped(position)} / {grouped(length)}
      </span>
      <select
        aria-label="Moves a second"
        value={speed}
        onChange={(event) => setSpeed(Number(event.currentTarget.value))}
      >
        {SPEEDS.map((each) => (
          <option key={each} value={each}>
            {grouped(each)}/s
          </option>
        ))}
      </select>
    </div>
  );
}
