<script lang="ts">
  import type { Door } from '../../../src-main/api/records.ts';
  import Line from '../Line.svelte';
  import Marker from '../Marker.svelte';
  import { midpoint } from '../shapes.ts';
  import { DOOR_LOOKS, lookOf, nameOf } from './doors.ts';
  import { panel } from './panel.svelte.ts';

  const { door }: { door: Door } = $props();

  const look = $derived(lookOf(door));
  const label = $derived(
    door.name || door.rmfName ? `${DOOR_LOOKS[look]}: ${nameOf(door)}` : DOOR_LOOKS[look],
  );
  const choose = () => panel.choose('door', door.id);
</script>

<Line kind={look} points={[door.from, door.to]} onclick={choose} />
<Marker at={midpoint(door.from, door.to)} layer="door">
  <!-- Easier to hit than the line. The keyboard reaches doors by their list. -->
  <button
    class={[door.status, { chosen: panel.has('door', door.id) }]}
    tabindex="-1"
    aria-label={label}
    title={label}
    onclick={choose}
  ></button>
</Marker>

<style>
  button {
    width: 28px;
    height: 28px;
    border: 2px solid transparent;
    border-radius: 7px;
    pointer-events: auto;
  }
  .suggested {
    border-color: var(--amber-fill);
    background: color-mix(in srgb, var(--amber-fill) 16%, transparent);
  }
  button:hover {
    border-color: var(--muted);
  }
  button.chosen {
    border-color: var(--text);
  }
</style>
