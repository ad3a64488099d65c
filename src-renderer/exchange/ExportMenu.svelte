<script lang="ts">
  import { Download } from '../shared/icons.ts';
  import ExportDialog from './ExportDialog.svelte';
  import { overPanes } from './over-panes.ts';

  let isOpen = $state(false);
</script>

<button class="button small" aria-haspopup="dialog" onclick={() => (isOpen = true)}>
  <Download />Export
</button>
{#if isOpen}
  <div {@attach overPanes}><ExportDialog onclose={() => (isOpen = false)} /></div>
{/if}
