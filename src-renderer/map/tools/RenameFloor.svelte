<script lang="ts">
  import { untrack } from 'svelte';
  import type { Floor } from '../../../src-main/api/records.ts';
  import { call } from '../../client/http.ts';
  import { borrowFocus } from '../../shared/focus.ts';
  import { offerUndo } from '../../shared/undo.svelte.ts';
  import ToolForm from './ToolForm.svelte';

  const { floor }: { floor: Floor } = $props();
  let name = $state(untrack(() => floor.name));

  async function save() {
    const renamed = await call('floors.rename', { id: floor.id, name });
    offerUndo(`Renamed the floor to “${renamed.name}”`, renamed.changeId);
  }
</script>

<ToolForm title="Rename the floor" note="Its places, doors and robots stay on it." {save}>
  <input aria-label="Name" required maxlength="200" bind:value={name} {@attach borrowFocus} />
</ToolForm>
