<script lang="ts">
  import { Download } from '../shared/icons.ts';
  import ExportDialog from './ExportDialog.svelte';
  import { overPanes } from '../shared/over-panes.ts';

  let isOpen = $state(false);
  const onclose = () => (isOpen = false);
</script>

<button class="button small" aria-haspopup="dialog" onclick={() => (isOpen = true)}>
  <Download />Export
</button>
{#if isOpen}
  <div {@attach overPanes(onclose)}><ExportDialog {onclose} /></div>
{/if}
