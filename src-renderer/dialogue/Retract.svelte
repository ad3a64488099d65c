<script lang="ts">
  import type { Answer, HelpRequest } from '../../src-main/api/records.ts';
  import { overPanes } from '../shared/over-panes.ts';
  import RetractDialog from './RetractDialog.svelte';

  interface Props {
    request: HelpRequest;
    answer: Answer;
    /** The button's classes. */
    look: string;
  }
  const { request, answer, look }: Props = $props();
  let isOpen = $state(false);
  const onclose = () => (isOpen = false);
</script>

<button class={look} aria-haspopup="dialog" onclick={() => (isOpen = true)}>Retract…</button>
{#if isOpen}
  <div {@attach overPanes(onclose)}>
    <RetractDialog {request} {answer} {onclose} />
  </div>
{/if}
