<script lang="ts" module>
  /**
   * One door at a time: each holds one of the browser's few connections for up to ten seconds,
   * and Stop must never wait for one.
   */
  let openingId = $state<string | null>(null);
</script>

<script lang="ts">
  import type { Door } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { DoorOpen } from '../map/icons.ts';
  import { Spinner } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';

  const { door, awaited = false }: { door: Door; awaited?: boolean } = $props();
  const opening = new Action();

  async function open() {
    if (openingId !== null) return;
    const { id } = door;
    openingId = id;
    await opening.run(() => call('doors.open', { id }));
    openingId = null;
  }
</script>

<button
  class={['button', { attention: awaited, primary: !awaited && door.state !== 'open' }]}
  disabled={openingId !== null && openingId !== door.id}
  aria-keyshortcuts={awaited ? 'o' : undefined}
  onclick={open}
>
  {#if openingId === door.id}<Spinner class="spins" />Opening…{:else}<DoorOpen />Open the door{/if}
</button>
<Problem message={opening.error} />
