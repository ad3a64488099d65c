<script lang="ts">
  import { Upload } from '../shared/icons.ts';
  import ImportDialog from './ImportDialog.svelte';
  import { overPanes } from '../shared/over-panes.ts';

  let isOpen = $state(false);
  const onclose = () => (isOpen = false);
</script>

<button class="button small" aria-haspopup="dialog" onclick={() => (isOpen = true)}>
  <Upload />Import
</button>
{#if isOpen}
  <div {@attach overPanes(onclose)}><ImportDialog {onclose} /></div>
{/if}
