<script lang="ts">
  import type { Curating } from '../../shared/view.svelte.ts';
  import DescribeDialog from './DescribeDialog.svelte';
  import DuplicatesDialog from './DuplicatesDialog.svelte';
  import MergeDialog from './MergeDialog.svelte';
  import RetireDialog from './RetireDialog.svelte';
  import ShiftDialog from './ShiftDialog.svelte';

  const DIALOGS = {
    retire: RetireDialog,
    merge: MergeDialog,
    describe: DescribeDialog,
    shift: ShiftDialog,
  };

  const { curating }: { curating: Curating } = $props();
</script>

{#if curating.kind === 'duplicates'}
  <DuplicatesDialog />
{:else}
  {const Form = $derived(DIALOGS[curating.kind])}
  <Form places={curating.places} />
{/if}
