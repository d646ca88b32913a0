import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const GAP_PX = 12;

/** A bar at the foot of the window. When it appears or grows, or the focus moves, it scrolls the focused field clear. */
export function SaveBar({ children }: { children: ComponentChildren }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const bar = ref.current;
    const form = bar?.closest("form");
    if (!bar || !form) return undefined;
    const uncover = () => {
      const field = document.activeElement;
      if (!field || !form.contains(field) || bar.contains(field)) return;
      const { top, bottom } = field.getBoundingClientRect();
      const covered = bottom + GAP_PX - bar.getBoundingClientRect().top;
      if (covered > 0 && top > 0) scrollBy(0, Math.min(covered, top));
    };
    const observer = new ResizeObserver(uncover);
    observer.observe(bar);
    form.addEventListener("focusin", uncover);
    return () => {
      observer.disconnect();
      form.removeEventListener("focusin", uncover);
    };
  }, []);
  return (
    <div class="save-bar" ref={ref}>
      {children}
    </div>
  );
}
