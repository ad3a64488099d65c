<script lang="ts">
  import type { Alignment } from '../../src-main/api/curation.ts';

  const { alignment }: { alignment: Alignment } = $props();
</script>

{#if alignment.isFloorMap}<span class="badge">The floor’s map</span>{/if}
{#if alignment.status === 'pending'}
  <span class="badge amber">Pending</span>
{:else}
  <span class="badge green">{alignment.isAutomatic ? 'Aligned automatically' : 'Accepted'}</span>
{/if}
