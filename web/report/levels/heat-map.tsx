import type { Level } from "../../../lib/engine/game.js";
import type { Tile } from "../../../lib/engine/picture.js";
import { groupBy } from "../../../lib/text/collections.js";
import { counted } from "../../../lib/text/wording.js";
import type { Address } from "../../shared/address.js";
import { Outcome } from "../../shared/frame.js";
import type { Finding } from "../data/surveys.js";
import { Link } from "../links.js";
import { Bars, compact, rangeWords } from "./charts.js";
import { Label, TileMap, Viewport } from "./tile-map.js";

/** The most squares that show their count, since more would hide the board. */
const MAX_NUMBERED = 60;

interface Spot {
  won: boolean;
  count: number;
  words: string;
  to: Address;
  square?: Tile;
}

function spotsOf(found: readonly Finding[], id: string, view: Viewport | undefined): Spot[] {
  const rangeFrom = (least: number) => (view && view.block > 1 ? `${least}~${least + view.block - 1}` : least);
  const filterOf = (place: Tile | string): Address => {
    if (typeof place === "string") return { place };
    const { x, y } = view ? view.tileAt(view.squareOf(place)) : place;
    return { tile: `${rangeFrom(x)},${rangeFrom(y)}` };
  };
  const keyOf = ({ won, place }: Finding) => `${won} ${typeof place === "string" ? place : filterOf(place).tile}`;
  return Array.from(groupBy(found, keyOf).values(), (same) => {
    const { won, place } = same[0] as Finding;
    const filter = filterOf(place);
    return {
      won,
      count: same.length,
      words: filter.place ?? `(${filter.tile?.split(",").map(rangeWords).join(", ")})`,
      to: { tab: "entries", level: id, outcome: won ? "any-win" : "any-loss", ...filter },
      square: typeof place === "string" ? undefined : view?.squareOf(place),
    };
  });
}

/**
 * Links a square to its runs. With both wins and losses, wins take its upper half. Keyboards use the list below the
 * map.
 */
function SpotLink({
  spot: { won, count, words, to, square },
  isShared,
  isCrowded,
}: {
  spot: Spot;
  isShared: boolean;
  isCrowded: boolean;
}) {
  if (!square) return null;
  const height = isShared ? 0.5 : 1;
  const label = `${counted(count, "run")} ${won ? "won" : "lost"} at ${words}`;
  const top = square.y + (isShared && !won ? 0.5 : 0);
  return (
    <Link to={to} class={won ? "spot win" : "spot"} aria-label={label} tabindex={-1}>
      <title>{label}</title>
      <rect x={square.x + 0.06} y={top + 0.06} width={0.88} height={height - 0.12} rx={won ? height / 2 : 0} />
      {(won || !isCrowded) && (
        <Label
          x={square.x + 0.5}
          y={top + height / 2}
          size={isShared || count > 99 ? 0.38 : 0.48}
          text={compact(count)}
        />
      )}
    </Link>
  );
}

/** Shows where runs ended or went wrong. Wins add no heat, or the exit would be the hottest tile. */
export function HeatMap({ level, id, found }: { level: Level; id: string; found: readonly Finding[] }) {
  const { grid } = level.picture(level.start());
  const tiles = found.map(({ place }) => place).filter((place) => typeof place !== "string");
  const view = grid && tiles.length > 0 ? new Viewport(grid, tiles) : undefined;
  const spots = spotsOf(found, id, view);
  const hottest = spots.reduce((most, { won, count }) => (won ? most : Math.max(most, count)), 1);
  const byPlace = groupBy(spots, ({ words }) => words);
  const heat = spots.map(
    ({ won, count, square, words }) =>
      !won &&
      square && (
        <rect
          key={words}
          class="heat"
          {...square}
          width={1}
          height={1}
          opacity={0.15 + 0.75 * Math.sqrt(count / hottest)}
        />
      ),
  );
  return (
    <>
      {view && (
        <>
          <TileMap view={view} label="Where runs ended" under={heat}>
            {spots.map((spot) => (
              <SpotLink
                key={spot.won + spot.words}
                spot={spot}
                isCrowded={spots.length > MAX_NUMBERED}
                isShared={byPlace.get(spot.words)?.length === 2}
              />
            ))}
          </TileMap>
          <p class="key muted">
            <span class="swatch loss" /> runs that failed there <span class="swatch win" /> wins
          </p>
        </>
      )}
      <Bars
        name="endings"
        size={5}
        winsLast
        bars={spots.map((spot) => ({ ...spot, label: <Outcome won={spot.won}>{spot.words}</Outcome> }))}
      />
    </>
  );
}
