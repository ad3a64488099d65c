<script lang="ts">
  import type { Place } from '../../../src-main/api/records.ts';
  import { edit } from '../changes.ts';
  import ChangeDialog from './ChangeDialog.svelte';

  const { places }: { places: readonly Place[] } = $props();
  let right = $state<number | null>(null);
  let up = $state<number | null>(null);

  const shift = ({ x, y }: Place) => ({ x: x + (right ?? 0), y: y + (up ?? 0) });
</script>

<ChangeDialog
  verb="Shift"
  {places}
  note="Negative numbers go left and down. Headings stay as they are, and a moved place is no longer in doubt."
  save={() => edit('Shifted', places, shift)}
>
  <div class="row">
    <label class="field grows">
      To the right, along x (m)
      <input type="number" step="any" placeholder="0" data-first bind:value={right} />
    </label>
    <label class="field grows">
      Up, along y (m)
      <input type="number" step="any" placeholder="0" bind:value={up} />
    </label>
  </div>
</ChangeDialog>
