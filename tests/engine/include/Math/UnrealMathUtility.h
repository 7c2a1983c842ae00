#pragma once

#include "CoreTypes.h"

struct FMath
{
	template <typename T>
	static T Min(T A, T B)
	{
		return A < B ? A : B;
	}
	template <typename T>
	static T Max(T A, T B)
	{
		return A < B ? B : A;
	}
	static bool IsFinite(double Value);
	static double CeilToDouble(double Value);
	static float FInterpTo(float Current, float Target, float DeltaTime, float Speed);
};

struct FVector
{
	FVector() = default;
	FVector(double InX, double InY, double InZ)
		: X(InX)
		, Y(InY)
		, Z(InZ)
	{
	}
	bool operator==(const FVector& Other) const = default;

	static const FVector ZeroVector;
	double X = 0.0;
	double Y = 0.0;
	double Z = 0.0;
};

struct FRotator
{
	FVector Vector() const { return StandInDirection; }

	FVector StandInDirection;
};
