<script lang="ts">
  import type { Duplicates } from '../../../src-main/api/curation.ts';
  import Dialog from '../../shared/Dialog.svelte';
  import Empty from '../../shared/Empty.svelte';
  import { Check } from '../../shared/icons.ts';
  import Loading from '../../shared/Loading.svelte';
  import Paged from '../../shared/Paged.svelte';
  import Problem from '../../shared/Problem.svelte';
  import { view } from '../../shared/view.svelte.ts';
  import { dismissals } from '../dismissals.svelte.ts';
  import { queryDuplicates } from '../duplicates.ts';
  import DuplicateGroup from './DuplicateGroup.svelte';

  const duplicates = queryDuplicates();
  const groups = $derived(duplicates.value?.filter((group) => !dismissals.has(group)) ?? []);
  const dismissed = $derived((duplicates.value?.length ?? 0) - groups.length);

  const key = ({ places }: Duplicates) => places.map(({ id }) => id).join();
</script>

{#snippet row(group: Duplicates)}<DuplicateGroup {group} />{/snippet}

<Dialog title="Possible duplicates" width="600px" onclose={() => (view.curating = null)}>
  {#snippet tools()}
    {#if dismissed > 0}
      <button class="link" onclick={() => dismissals.clear()}>
        Bring back {dismissed} dismissed
      </button>
    {/if}
  {/snippet}
  <div class="scrolls">
    <Problem message={duplicates.error} />
    {#if groups.length > 0}
      <Paged label="Possible duplicates" items={groups} {key} {row} />
    {:else if duplicates.value}
      <Empty icon={Check} title="No duplicates left">
        To merge other places, tick them in the list and choose Merge.
      </Empty>
    {:else if !duplicates.error}
      <Loading />
    {/if}
  </div>
</Dialog>

<style>
  .scrolls {
    flex: 0 1 auto;
    padding-bottom: 6px;
  }
</style>
