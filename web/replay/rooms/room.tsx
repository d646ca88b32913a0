import type { RoomView } from "../../../lib/engine/picture.js";

const COMPASS = ["north", "east", "south", "west"];

export function Room({ room: { name, dark, sides, facing } }: { room: RoomView }) {
  return (
    <figure class={dark ? "room dark" : "room"}>
      {sides.map((side, index) => (
        <div key={index} class={`side ${COMPASS[index]} ${index === facing ? "ahead" : ""}`}>
          <small>{COMPASS[index]}</small>
          {side}
        </div>
      ))}
      <figcaption>
        <svg viewBox="0 0 24 24" role="img" aria-label={`Facing ${COMPASS[facing]}`}>
          <path d="M12 2l8.5 19-8.5-5-8.5 5z" transform={`rotate(${facing * 90} 12 12)`} />
        </svg>
        {name}
        {dark && <small>in the dark</small>}
      </figcaption>
    </figure>
  );
}
