<script lang="ts">
  import type { Contradiction } from '../../src-main/api/curation.ts';
  import { counted } from '../shared/format.ts';
  import Paged from '../shared/Paged.svelte';
  import Dispute from './Dispute.svelte';

  const { contradictions }: { contradictions: Contradiction[] } = $props();
</script>

{#snippet row(contradiction: Contradiction)}<Dispute {...contradiction} />{/snippet}

{#if contradictions.length > 0}
  <div>
    <h3>{counted(contradictions.length, 'contradiction')}</h3>
    <p class="note">Robots keep asking until you decide.</p>
  </div>
  <Paged
    label="Contradictions"
    items={contradictions}
    key={({ earlier, later }) => `${earlier.id} ${later.id}`}
    {row}
  />
{/if}

<style>
  div {
    padding: 10px 14px 0;
  }
</style>
