<script lang="ts">
  import type { ModelAccess, Provider } from '../../src-main/api/models.ts';
  import { Key } from '../shared/icons.ts';

  const { access, provider }: { access: ModelAccess; provider: Provider } = $props();
  const { keySource, keyVariable, picturesGoTo } = $derived(access);
</script>

<div class={['row', { found: keySource, wanted: !keySource && picturesGoTo }]}>
  <Key />
  <p>
    {#if keySource === 'environment'}
      <strong>Key found</strong> in the environment variable <code>{keyVariable}</code>.
    {:else if keySource === 'keychain'}
      <strong>Key found</strong> in the system keychain.
    {:else}
      <strong>No key found.</strong>
      {picturesGoTo ? 'Run' : 'If the server needs one, run'}
      <code>evolife key set {provider}</code> or start the console with
      <code>{keyVariable}</code> set.
    {/if}
    Keys never reach this page.
  </p>
</div>

<style>
  div {
    align-items: start;
    padding: 8px 10px;
    border-radius: var(--radius);
    background: var(--sunken);
    color: var(--muted);
    font-size: 12px;
    line-height: 20px;
  }
  div > :global(.lucide) {
    margin-top: 2px;
  }
  strong {
    color: var(--text);
  }
  code {
    user-select: all;
  }
  .found > :global(*:first-child) {
    color: var(--green);
  }
  .wanted > :global(*:first-child),
  .wanted strong {
    color: var(--amber);
  }
</style>
