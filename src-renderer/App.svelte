<script lang="ts">
  import { access } from './client/access.svelte.ts';
  import Console from './Console.svelte';
  import TokenGate from './gate/TokenGate.svelte';
  import { theme } from './shared/theme.svelte.ts';

  $effect(() => {
    document.documentElement.dataset.theme = theme.name;
  });

  /** A photo dropped beside its box would be opened in place of the console. */
  function ignoreFiles(event: DragEvent) {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  }
</script>

<svelte:window
  onhashchange={() => access.takeFromAddress()}
  ondragover={ignoreFiles}
  ondrop={ignoreFiles}
/>

{#if access.token}
  {#key access.token}<Console />{/key}
{:else}
  <TokenGate />
{/if}
