import type { JSX } from 'preact';
import { FeedbackView } from '../../feedback/feedback-view.tsx';
import { FaultNotice, Loading, Notice } from '../../ui/notice.tsx';
import { useQuery } from '../../ui/server.ts';
import { assignments } from '../api.ts';
import type { StudentProps } from './student-props.ts';

/** After the release: the total, how it was made up, and the feedback on every maze. */
export function Grade({ id, studentKey, work: { grade, reveal } }: StudentProps): JSX.Element {
  const { value: feedback, fault } = useQuery(
    async () => grade && assignments.ownFeedback(id, studentKey),
    [grade?.marks, grade?.total, grade?.reason, reveal],
  );
  if (!grade)
    return <Notice>The grades are out, but your work is still being marked. Your grade will show here.</Notice>;
  return (
    <section class="stack" aria-label="Your grade">
      <h2>Your grade</h2>
      {feedback ? <FeedbackView feedback={feedback} /> : fault ? <FaultNotice fault={fault} /> : <Loading />}
    </section>
  );
}
