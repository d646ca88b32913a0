import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { answerTo } from "../../../lib/engine/controls.js";
import type { Level, RunState } from "../../../lib/engine/game.js";
import { type Action, buttonsFor } from "./by-hand.js";

const ARROWS = { Up: "↑", Right: "→", Down: "↓", Left: "←" };

interface Props {
  level: Level;
  state: RunState;
  onAct(action: Action): void;
  onUndo(): void;
}

/** Keys, buttons and a command line, all made from the game's `controls`. */
export function PlayControls({ level, state, onAct, onUndo }: Props) {
  const { controls } = level;
  const [typed, setTyped] = useState("");
  const [error, setError] = useState<string>();
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    // The field is not focused on a touch screen, where the keyboard would cover the level.
    if (!matchMedia("(pointer: coarse)").matches) field.current?.focus();
  }, []);
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const { key, target, altKey, ctrlKey, metaKey } = event;
      if (altKey || ctrlKey || metaKey || (target instanceof Element && target.matches("input"))) return;
      const direction = Object.keys(ARROWS).findIndex((name) => key === `Arrow${name}`);
      if (key === "Backspace") onUndo();
      else if (!controls.arrow) return;
      else if (direction >= 0) onAct(direction);
      else if (/^\p{L}$/u.test(key) && Array.isArray(controls.read(key))) onAct(key);
      else return;
      event.preventDefault();
    };
    document.addEventListener("keydown", press);
    return () => document.removeEventListener("keydown", press);
  });
  const enter = (line: string) => {
    const moves = answerTo(controls, state, line) ? undefined : controls.read(line);
    setError(typeof moves === "string" ? moves : undefined);
    if (typeof moves === "string") return;
    if (moves?.length !== 0) onAct(line);
    setTyped("");
  };
  const submit = (event: Event) => {
    event.preventDefault();
    enter(typed);
  };
  const buttons = buttonsFor(level, state, typed);
  return (
    <div class="play-controls">
      {controls.arrow ? (
        <div class="pad">
          {Object.entries(ARROWS).map(([name, sign], direction) => (
            <button
              key={name}
              type="button"
              aria-label={name}
              aria-disabled={state.over}
              onClick={() => onAct(direction)}
            >
              {sign}
            </button>
          ))}
        </div>
      ) : (
        <form class="actions" onSubmit={submit}>
          <input
            ref={field}
            type="text"
            aria-label="Command"
            placeholder="Type a command"
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
          <button type="submit" aria-disabled={state.over}>
            Do it
          </button>
        </form>
      )}
      {error && (
        <p class="notice" role="alert">
          {error}
        </p>
      )}
      <div class={buttons.some(({ does }) => does) ? "actions explained" : "actions"}>
        {buttons
          .filter(({ givesUp }) => !givesUp)
          .map(({ line, does }) => (
            <button
              key={line}
              type="button"
              aria-disabled={state.over}
              onClick={() => (line.endsWith(" ") ? setTyped(line) : enter(line))}
            >
              {line.replace(/ $/, "…")} {does && <small>{does}</small>}
            </button>
          ))}
      </div>
    </div>
  );
}
