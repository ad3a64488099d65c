<script lang="ts">
  import type { Place } from '../../../src-main/api/records.ts';
  import { edit } from '../changes.ts';
  import ChangeDialog from './ChangeDialog.svelte';

  const { places }: { places: readonly Place[] } = $props();
  let words = $state('');
  let replaces = $state(false);

  const describe = ({ description }: Place) => ({
    description: replaces ? words : `${description}\n${words}`,
  });
</script>

<ChangeDialog
  verb="Describe"
  {places}
  note="No Navigator changes a description that you have set."
  save={() => edit('Described', places, describe)}
>
  <label class="field">
    Description
    <textarea maxlength="2000" required={!replaces} data-first bind:value={words}></textarea>
  </label>
  <label class="row">
    <input type="checkbox" bind:checked={replaces} />Replace what is there, rather than add to it
  </label>
</ChangeDialog>
