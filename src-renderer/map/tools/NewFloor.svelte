<script lang="ts">
  import { Refusal } from '../../../src-main/api/errors.ts';
  import type { Robot } from '../../../src-main/api/records.ts';
  import { call } from '../../client/http.ts';
  import { live } from '../../client/live.svelte.ts';
  import { borrowFocus } from '../../shared/focus.ts';
  import { view } from '../../shared/view.svelte.ts';
  import ToolForm from './ToolForm.svelte';

  const { robot }: { robot: Robot } = $props();
  let name = $state('');

  async function save() {
    // The robot would be put at that floor's origin, where it does not stand.
    const taken = live.floors.find(
      (floor) => floor.name.toLowerCase() === name.trim().toLowerCase(),
    );
    if (taken) throw new Refusal('conflict', `There is already a floor called “${taken.name}”.`);
    const { id } = await call('robots.setPose', { id: robot.id, floor: name, x: 0, y: 0, yaw: 0 });
    view.chooseRobot(id);
  }
</script>

<ToolForm
  title="New floor"
  note="It begins where {robot.name} stands. If its link drops, set its pose again."
  {save}
>
  <input aria-label="Name" placeholder="Name" required bind:value={name} {@attach borrowFocus} />
</ToolForm>
