<script lang="ts">
  import { live } from '../client/live.svelte.ts';
  import Dialog from '../shared/Dialog.svelte';
  import { whileShown } from '../shared/while-shown.ts';
  import AddRobot from './AddRobot.svelte';
  import RobotSetup from './RobotSetup.svelte';
  import { setup } from './setup.svelte.ts';

  const robot = $derived(
    setup.subject instanceof Object ? live.robot(setup.subject.robotId) : undefined,
  );
  const onclose = whileShown(() => (setup.subject = null));

  // The robot may be removed, here or in another tab.
  $effect(() => {
    if (setup.subject !== 'new' && !robot) onclose();
  });
</script>

{#if setup.subject === 'new'}
  <Dialog title="Add a robot" width="620px" isForm {onclose}><AddRobot {onclose} /></Dialog>
{:else if robot}
  <Dialog title="Setup of {robot.name}" width="1060px" isForm {onclose}>
    <RobotSetup {robot} {onclose} />
  </Dialog>
{/if}
