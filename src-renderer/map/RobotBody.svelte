<script lang="ts">
  import type { ClassValue } from 'svelte/elements';
  import { getViewport } from './viewport.svelte.ts';

  const SMALLEST = 20;

  interface Props {
    label: string;
    radius: number;
    /** Null while the heading is not known. */
    yaw: number | null;
    class: ClassValue;
  }
  const { label, radius, yaw, class: classes }: Props = $props();
  const viewport = getViewport()();

  const size = $derived(Math.max(SMALLEST, 2 * radius * 2 ** viewport.zoom));
</script>

<svg
  class={['robot-body', classes]}
  role="img"
  aria-label={label}
  viewBox="-10 -10 20 20"
  width={size}
  height={size}
  style:rotate="{-(yaw ?? 0)}rad"
>
  {#if yaw !== null}<path class="gaze" d="M0 0 17-13A21.4 21.4 0 0 1 17 13Z" />{/if}
  <circle class="latch" r="11" />
  <circle class="disc" r="9" />
  {#if yaw !== null}<path class="arrow" d="M6.5 0-4.8-3.8-2.4 0-4.8 3.8Z" />{/if}
</svg>

<style>
  svg {
    overflow: visible;
    fill: var(--blue-fill);
  }
  .disc {
    stroke: #fff;
    stroke-width: 1.8;
  }
  .gaze {
    opacity: 0.22;
  }
  .arrow {
    fill: #fff;
  }
  .latch {
    fill: none;
  }
  .stopped .latch {
    stroke: var(--red-fill);
    stroke-width: 3;
  }
  .loose {
    opacity: 0.55;
  }
  .ghost .gaze {
    display: none;
  }
  .ghost .disc {
    fill: var(--raised);
    fill-opacity: 0.75;
    stroke: var(--blue);
    stroke-width: 1.4;
    stroke-dasharray: 2.6 2.1;
  }
  .ghost .arrow {
    fill: var(--muted);
    opacity: 0.7;
  }
</style>
