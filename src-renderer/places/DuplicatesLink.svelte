<script lang="ts">
  import { counted } from '../shared/format.ts';
  import { Merge } from '../shared/icons.ts';
  import { view } from '../shared/view.svelte.ts';
  import { dismissals } from './dismissals.svelte.ts';
  import { queryDuplicates } from './duplicates.ts';

  const duplicates = queryDuplicates();
  const suggested = $derived(duplicates.value?.filter((group) => !dismissals.has(group)) ?? []);
</script>

{#if duplicates.value?.length}
  <button class="link" onclick={() => (view.curating = { kind: 'duplicates' })}>
    <Merge />
    {suggested.length > 0
      ? counted(suggested.length, 'possible duplicate')
      : 'Dismissed duplicates'}
  </button>
{/if}
