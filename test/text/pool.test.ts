import { expect, it } from "vitest";
import { copyOf, zeroed } from "../../lib/text/pool.js";

it("hands out zeroed arrays that never overlap, whatever their kinds and lengths", () => {
  const arrays = Array.from({ length: 600 }, (_, index) => {
    const numbers = zeroed(index % 3 === 0 ? Int32Array : Uint8Array, (index * 37) % 1500);
    expect(numbers.length).toBe((index * 37) % 1500);
    expect(numbers.some(Boolean)).toBe(false);
    return numbers.fill(1 + (index % 255));
  });

  expect(arrays.filter((numbers, index) => numbers.some((number) => number !== 1 + (index % 255)))).toEqual([]);
});

it("copies bytes, so that the original stays as it was", () => {
  const original = Uint8Array.of(1, 2, 3);

  expect([...copyOf(original).fill(9, 2)]).toEqual([1, 2, 9]);
  expect([...original]).toEqual([1, 2, 3]);
});
