<script lang="ts">
  import { create } from 'qrcode';

  /** The blank border, in modules, that scanners need. */
  const QUIET = 4;

  const { text, label }: { text: string; label: string } = $props();
  const { size, data } = $derived(create(text).modules);
  const squares = $derived(
    Array.from(data, (isDark, cell) =>
      isDark ? `M${cell % size} ${Math.floor(cell / size)}h1v1h-1z` : '',
    ).join(''),
  );
</script>

<svg
  role="img"
  aria-label={label}
  viewBox="{-QUIET} {-QUIET} {size + 2 * QUIET} {size + 2 * QUIET}"
  shape-rendering="crispEdges"
>
  <path d={squares} />
</svg>

<style>
  /* Black on white in both themes, since not every camera reads the reverse. */
  svg {
    width: 100%;
    background: #fff;
    fill: #000;
  }
</style>
