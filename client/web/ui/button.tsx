import type { ComponentChildren, JSX } from 'preact';
import { Icon, type IconName } from './icon.tsx';

interface Face {
  readonly look?: 'primary' | 'quiet' | 'danger';
  readonly large?: boolean;
  readonly icon?: IconName;
  /** The name of a button that shows only its icon. */
  readonly label?: string;
  readonly children?: ComponentChildren;
}

interface ButtonProps extends Face {
  readonly type?: 'button' | 'submit';
  readonly pressed?: boolean;
  readonly disabled?: boolean;
  readonly onClick?: () => void;
}

export function Button({ type = 'button', pressed, disabled, onClick, ...face }: ButtonProps): JSX.Element {
  return (
    <button type={type} {...attributesOf(face)} aria-pressed={pressed} disabled={disabled} onClick={() => onClick?.()}>
      {face.icon && <Icon name={face.icon} />}
      {face.children}
    </button>
  );
}

export function LinkButton({ href, ...face }: Face & { readonly href: string }): JSX.Element {
  return (
    <a href={href} {...attributesOf(face)}>
      {face.icon && <Icon name={face.icon} />}
      {face.children}
    </a>
  );
}

function attributesOf({ look, large, label, children }: Face): Record<string, string | undefined> {
  const classes = ['button', look, large && 'large', !children && 'icon-only'];
  return { class: classes.filter(Boolean).join(' '), 'aria-label': label, title: label };
}
