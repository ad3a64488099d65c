<script lang="ts">
  import type { Place } from '../../../src-main/api/records.ts';
  import { edit } from '../changes.ts';
  import ChangeDialog from './ChangeDialog.svelte';

  const USUAL = ['No longer there', 'Never was right', 'Closed to robots'];

  const { places }: { places: readonly Place[] } = $props();
  let reason = $state('');
</script>

<ChangeDialog
  verb="Retire"
  {places}
  note="No robot goes to a retired place, and one that is on its way halts. Its answers are withheld too."
  save={() => edit('Retired', places, () => ({ status: 'retired', reason }))}
>
  <div class="stack">
    <label class="field">Reason <input maxlength="2000" data-first bind:value={reason} /></label>
    <div class="row wraps">
      {#each USUAL as usual (usual)}
        <button class="button small" type="button" onclick={() => (reason = usual)}>{usual}</button>
      {/each}
    </div>
  </div>
</ChangeDialog>
