<script lang="ts">
  import { access } from './client/access.svelte.ts';
  import Console from './Console.svelte';
  import TokenGate from './gate/TokenGate.svelte';
  import { theme } from './shared/theme.svelte.ts';

  $effect(() => {
    document.documentElement.dataset.theme = theme.name;
  });
</script>

<svelte:window onhashchange={() => access.takeFromAddress()} />

{#if access.token}
  {#key access.token}<Console />{/key}
{:else}
  <TokenGate />
{/if}
