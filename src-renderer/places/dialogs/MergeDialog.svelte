<script lang="ts">
  import { untrack } from 'svelte';
  import type { Place } from '../../../src-main/api/records.ts';
  import { merge } from '../changes.ts';
  import ChangeDialog from './ChangeDialog.svelte';
  import KeepChoice from './KeepChoice.svelte';

  const { places }: { places: readonly Place[] } = $props();
  let keptId = $state(
    untrack(() => (places.find(({ status }) => status === 'active') ?? places[0]!).id),
  );
</script>

<ChangeDialog
  verb="Merge"
  {places}
  listsPlaces
  note="The place that you keep stays where it is. It takes the others’ names as aliases, their photos and their answers."
  save={() => merge(places, keptId)}
>
  <KeepChoice {places} bind:keptId />
</ChangeDialog>
