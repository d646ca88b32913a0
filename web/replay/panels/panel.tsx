import type { ComponentChildren } from "preact";

export function Panel({
  name,
  title,
  action,
  children,
}: {
  name: string;
  title: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section class={`card panel ${name}`}>
      <div class="heading">
        <h2>{title}</h2>
        {action}
      </div>
      {children}
    </section>
  );
}
