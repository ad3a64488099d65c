<script lang="ts">
  import { onMount } from 'svelte';
  import type { Point } from '../../src-main/api/records.ts';
  import { view } from '../shared/view.svelte.ts';
  import Marker from './Marker.svelte';
  import { getViewport } from './viewport.svelte.ts';

  const SHOWN_MS = 5000;

  const { points }: { points: readonly Point[] } = $props();
  const viewport = getViewport()();

  onMount(() => {
    viewport.reveal(points);

    const timer = setTimeout(() => (view.spotlight = null), SHOWN_MS);
    return () => clearTimeout(timer);
  });
</script>

{#if points.length === 1}
  <Marker at={points[0]!} layer="ring">
    <span class="ring" role="img" aria-label="Shown here"></span>
  </Marker>
{/if}
