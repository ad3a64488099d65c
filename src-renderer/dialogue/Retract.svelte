<script lang="ts">
  import type { Answer, HelpRequest } from '../../src-main/api/records.ts';
  import { overPanes } from '../exchange/over-panes.ts';
  import RetractDialog from './RetractDialog.svelte';

  interface Props {
    request: HelpRequest;
    answer: Answer;
    /** The button's classes. */
    look: string;
  }
  const { request, answer, look }: Props = $props();
  let isOpen = $state(false);
</script>

<button class={look} aria-haspopup="dialog" onclick={() => (isOpen = true)}>Retract…</button>
{#if isOpen}
  <div {@attach overPanes}>
    <RetractDialog {request} {answer} onclose={() => (isOpen = false)} />
  </div>
{/if}
