import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

/** Below a replay that stands in the page itself. */
const MARGIN = 12;

/** The pixels of the screen's height that go to what is above and around an element. */
function takenAround(element: HTMLElement): number {
  const { top } = element.getBoundingClientRect();
  const dialog = element.closest("dialog");
  const style = dialog && getComputedStyle(dialog);
  const above = dialog ? top - dialog.getBoundingClientRect().top + dialog.scrollTop : top + scrollY;
  const around = style
    ? (innerHeight - Number.parseFloat(style.maxHeight) || 0) + Number.parseFloat(style.paddingBottom) + 2
    : MARGIN;
  // What starts far down has to be scrolled to anyway, and may then have the screen to itself.
  return around + (above > innerHeight * 0.4 ? MARGIN : above);
}

/** Tells the element's styles, as `--taken`, how much less than the screen is left for it. */
export function useFit(element: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const fitted = element.current as HTMLElement;
    const fit = () => fitted.style.setProperty("--taken", `${Math.ceil(takenAround(fitted))}px`);
    let frame = 0;
    const sizes = new ResizeObserver(() => {
      frame = requestAnimationFrame(fit);
    });
    sizes.observe(fitted.closest("dialog") ?? document.body);
    // A dialog opens just after its content is made.
    queueMicrotask(fit);
    return () => {
      sizes.disconnect();
      cancelAnimationFrame(frame);
    };
  }, []);
}
